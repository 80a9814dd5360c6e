"""The subcommands of `bluepencil`, one a module.

Each has a docstring (its help), `add_arguments(parser)` and `run(arguments) -> int`. All are imported to
print the help, so each imports anything heavy inside `run`.
"""
