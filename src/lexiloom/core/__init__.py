"""What every other package stands on: errors, arrays on disk, kernels, workers and progress."""
