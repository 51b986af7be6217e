"""Games of gomoku in other programs' files: Piskvork's .psq, and SGF."""

from duelhall_server.games.gomoku.formats.psq import read_psq, write_psq
from duelhall_server.games.gomoku.formats.sgf import read_sgf, write_sgf
from duelhall_server.games.gomoku.formats.sgf_variations import read_tree, write_tree
from duelhall_server.kit.file_formats import FileFormat

FORMATS = {
    "sgf": FileFormat(read_sgf, write_sgf, read_tree, write_tree),
    "psq": FileFormat(read_psq, write_psq),
}
