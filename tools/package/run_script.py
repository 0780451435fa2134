"""`run-script FILE ARGUMENTS…`: what a download has in place of `python FILE ARGUMENTS…`."""

import runpy
import site
import sys

site.setquit()  # `exit()`, which students' bots use
sys.dont_write_bytecode = True
del sys.argv[0]
runpy.run_path(sys.argv[0], run_name="__main__")
