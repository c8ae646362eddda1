"""The run step: execute one submission's cells in a confined kernel.

Nothing here touches a course or a gradebook. The fork server imports this package, so it
imports nothing itself.
"""
