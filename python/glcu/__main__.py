"""python -m glcu doctor"""

import argparse
import json
import sys

import glcu
from glcu._headless import make_context_current


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m glcu")
    parser.add_argument("--version", action="version", version=f"glcu {glcu.__version__}")
    commands = parser.add_subparsers(dest="command", required=True)
    doctor = commands.add_parser(
        "doctor",
        help="find out whether OpenGL and CUDA can share memory here",
        description="Examines a headless OpenGL context. A window may run on another GPU; to "
        "examine that, call print(glcu.diagnose()) in your program. The exit status is 3 if glcu "
        "cannot work here, and 1 if a round trip between the two APIs fails.",
    )
    doctor.add_argument("--json", action="store_true", help="print one JSON object")
    arguments = parser.parse_args()

    try:
        make_context_current()
    except OSError as error:
        print(f"No headless context ({error}).", file=sys.stderr)
    diagnosis = glcu.diagnose()
    print(json.dumps(diagnosis._asdict(), indent=2) if arguments.json else diagnosis)
    if diagnosis.route is None:
        return 3
    return 1 if diagnosis.finding == "round_trip_failed" else 0


if __name__ == "__main__":
    sys.exit(main())
