"""The command line. Commands import what computes only when they run, so that `--help` is instant."""
