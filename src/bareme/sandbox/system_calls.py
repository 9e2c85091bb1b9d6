"""The seccomp filter: the system calls that a sandbox may make, and those that it must ask for."""

import ctypes
import errno
import mmap
import os
import signal
import socket
import tempfile

import pyseccomp as seccomp

# None of these reaches another process, the network, or a file that Landlock does not guard.
ALLOWED = """
    read readv pread64 preadv preadv2 write writev pwrite64 pwritev pwritev2 sendfile copy_file_range lseek
    close close_range dup dup2 dup3 pipe pipe2 ftruncate flock umask stat lstat fstat newfstatat statx statfs
    fstatfs access faccessat faccessat2 readlink readlinkat getdents64 getcwd chdir fchdir mkdir mkdirat rmdir
    creat mknod mknodat link linkat symlink symlinkat unlink unlinkat rename renameat renameat2
    brk munmap mremap mprotect madvise mbind futex set_robust_list rseq set_tid_address arch_prctl
    rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigpending rt_sigtimedwait sigaltstack restart_syscall
    alarm setitimer getitimer pause nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday time
    times poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd2
    sendto recvfrom sendmsg recvmsg shutdown getsockname getpeername getsockopt
    execve wait4 waitid setsid setpgid getsid getpgid getpgrp getpid getppid gettid exit exit_group
    getuid geteuid getresuid getgid getegid getresgid getgroups getpriority getrusage getrlimit setrlimit
    setuid setgid setreuid setregid setresuid setresgid
    getrandom getcpu uname sysinfo sched_yield sched_getaffinity
"""
# These succeed and do nothing. A notebook has no use for their effect, which Landlock does not guard.
IDLE = """
    chown fchown lchown fchownat setxattr lsetxattr fsetxattr removexattr lremovexattr fremovexattr listxattr
    llistxattr flistxattr fsync fdatasync msync fadvise64 setpriority setsockopt
"""
UNSUPPORTED = "fallocate getxattr lgetxattr fgetxattr"
# The `gate` answers these, whatever their arguments.
ASKED = "fork vfork socket kill tgkill chmod fchmod fchmodat utimensat"

CLONE_THREAD, CLONE_NAMESPACES = 0x10000, 0x7E020000
# Descriptors, flags and locks; not F_SETOWN, F_SETLEASE or F_NOTIFY, which send signals or block others.
FCNTL_COMMANDS = (0, 1, 2, 3, 4, 5, 6, 7, 36, 37, 38, 1030)
TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIONCLEX, FIOCLEX = 0x5401, 0x5413, 0x541B, 0x5421, 0x5450, 0x5451
SET_MODE_FILTER, FLAG_NEW_LISTENER = 1, 8

Condition = tuple[int, ...]


class _Program(ctypes.Structure):
    _fields_ = (("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p))


def _number(name: str) -> int:
    return int(seccomp.resolve_syscall(seccomp.Arch.NATIVE, name))


def _compiled(truncation_is_guarded: bool, has_gate: bool) -> _Program:
    # On ENOSYS libraries fall back on older calls: on clone for clone3, whose flags seccomp cannot read.
    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.ENOSYS))
    rules.set_attr(seccomp.Attr.ACT_BADARCH, seccomp.KILL_PROCESS)
    allow, ask = seccomp.ALLOW, seccomp.NOTIFY if has_gate else seccomp.ERRNO(errno.EPERM)

    def rule(action: int, names: str, *conditions: Condition) -> None:
        for name in names.split():
            rules.add_rule(action, name, *(seccomp.Arg(*condition) for condition in conditions))

    rule(allow, ALLOWED + " truncate" * truncation_is_guarded)
    rule(seccomp.ERRNO(0), IDLE)
    rule(seccomp.ERRNO(errno.EOPNOTSUPP), UNSUPPORTED)
    rule(ask, ASKED)
    # Before its third version Landlock lets O_TRUNC empty a file that is opened for reading.
    for name, flags in (("open", 1), ("openat", 2)):
        rule(allow, name, (flags, seccomp.MASKED_EQ, os.O_TRUNC, 0))
        rule(allow, name, (flags, seccomp.MASKED_EQ, os.O_ACCMODE, os.O_WRONLY))
        rule(allow, name, (flags, seccomp.MASKED_EQ, os.O_ACCMODE, os.O_RDWR))
    for command in FCNTL_COMMANDS:
        rule(allow, "fcntl", (1, seccomp.EQ, command))
    for command in (TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIONCLEX, FIOCLEX):
        rule(allow, "ioctl", (1, seccomp.EQ, command))
    rule(allow, "prlimit64", (0, seccomp.EQ, 0))
    # An end of a datagram pair could send to any address.
    stream = (1, seccomp.MASKED_EQ, 0xF, socket.SOCK_STREAM)
    rule(allow, "socketpair", (0, seccomp.EQ, socket.AF_UNIX), stream)
    rule(allow, "mmap", (3, seccomp.MASKED_EQ, mmap.MAP_SHARED, 0))
    rule(ask, "mmap", (3, seccomp.MASKED_EQ, mmap.MAP_SHARED, mmap.MAP_SHARED))
    rule(allow, "clone", (0, seccomp.MASKED_EQ, CLONE_THREAD | CLONE_NAMESPACES, CLONE_THREAD))
    rule(ask, "clone", (0, seccomp.MASKED_EQ, CLONE_THREAD | CLONE_NAMESPACES, 0))
    rule(allow, "rt_sigaction", (0, seccomp.NE, signal.SIGCHLD))
    rule(ask if has_gate else allow, "rt_sigaction", (0, seccomp.EQ, signal.SIGCHLD))
    with tempfile.TemporaryFile() as compiled:
        rules.export_bpf(compiled)
        compiled.seek(0)
        instructions = compiled.read()
    return _Program(len(instructions) // 8, instructions)


class Filter:
    """`names` are those of the calls that the gate hears, by their number on this machine."""

    def __init__(self, truncation_is_guarded: bool) -> None:
        self._gated, self._closed = (_compiled(truncation_is_guarded, gate) for gate in (True, False))
        self._seccomp = _number("seccomp")
        self.names = {_number(name): name for name in [*ASKED.split(), "mmap", "clone", "rt_sigaction"]}

    def load(self) -> list[int]:
        """A process can have one listener. Where the host already uses it, what would be asked is denied."""
        call = ctypes.CDLL(None).syscall
        listener = call(self._seccomp, SET_MODE_FILTER, FLAG_NEW_LISTENER, ctypes.byref(self._gated))
        if listener >= 0:
            return [listener]
        if call(self._seccomp, SET_MODE_FILTER, 0, ctypes.byref(self._closed)):
            raise OSError("seccomp is not available")
        return []
