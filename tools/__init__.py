"""Scripts that rebuild the generated files of this repository."""
