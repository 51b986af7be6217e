"""Every page, a file for each subject. A file here is found by itself."""
