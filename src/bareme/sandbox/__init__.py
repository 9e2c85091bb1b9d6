"""Runs student code, confined and in processes of its own. Imports no other part of the package.

The grader's side is `session` over `host`, with a `warden` on watch. The other side is `zygote`, which
forks a `child` per run.
"""
