"""`python -m lincore` is the `lincore` command."""

from lincore.cli import main

raise SystemExit(main())
