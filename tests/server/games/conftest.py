import os

# As in a worker. Threads make the small networks slower, and take the cores of the tests beside them.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
