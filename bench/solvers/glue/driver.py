"""Runs users' Python for walkbench.

usage: driver.py inspect|solver|problem NAME=VALUE...

`inspect` runs none of the user's code, and prints what bench/solvers/script.c asks about a file. The other two answer
requests until their socket closes: see bench/worker/dialogue.h.
"""

import os
import sys


def main(role: str, *words: str) -> None:
    sys.path.insert(0, os.path.dirname(__file__))  # which the flags -I and -P leave out
    options = dict(word.split("=", 1) for word in words)
    if role == "inspect":
        from walkbench_python import inspecting

        inspecting.report(options)
    elif role == "solver":
        from walkbench_python import dialogue, solver_server

        server = solver_server.SolverServer(options)
        server.run_as_program() if "input" in options else dialogue.serve(server)
    else:
        from walkbench_python import dialogue, problem_server

        dialogue.serve(problem_server.ProblemServer(options))


if __name__ == "__main__":
    main(*sys.argv[1:])
