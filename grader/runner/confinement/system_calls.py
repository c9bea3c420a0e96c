"""Limit all of a process's threads to the system calls that computing needs, with seccomp.

It lists what is allowed, so that a call which a later kernel adds is refused. Left out on purpose:
sockets, changes to a file's mode, owner, times or attributes, System V and POSIX IPC, keyrings,
io_uring, namespaces, and anything that is aimed at another process.
"""

import errno
import fcntl
import os
import socket
import termios
from collections.abc import Iterator

import pyseccomp as seccomp
from pyseccomp import EQ, MASKED_EQ, Arg

_CLONE_THREAD = 0x10000
_SOCKET_TYPE_MASK = 0xF
_PR_SET_NAME, _PR_GET_NAME = 15, 16

_MEMORY = """
    brk mmap munmap mremap mprotect madvise mincore msync membarrier get_mempolicy set_mempolicy
    mbind
"""
_THREADS = """
    futex futex_waitv set_robust_list set_tid_address rseq arch_prctl sched_yield exit exit_group
    sched_getaffinity sched_getparam sched_getscheduler sched_get_priority_max
    sched_get_priority_min getpriority getcpu wait4 waitid
"""
_OWN_SIGNALS = """
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait
    sigaltstack restart_syscall pause alarm getitimer setitimer
"""
_FACTS = """
    getpid getppid gettid getuid geteuid getgid getegid getgroups getresuid getresgid getpgrp
    getrlimit getrusage times uname sysinfo getrandom capget time gettimeofday clock_gettime
    clock_getres clock_nanosleep nanosleep
"""
_DESCRIPTORS = """
    read readv pread64 preadv preadv2 write writev pwrite64 pwritev pwritev2 lseek sendfile close
    close_range dup dup2 dup3 pipe pipe2 eventfd2 poll ppoll select pselect6 epoll_create1
    epoll_ctl epoll_wait epoll_pwait fsync fdatasync fadvise64 ftruncate flock
    getsockname getpeername getsockopt recvfrom recvmsg shutdown
"""
# Landlock, or else file permissions, decide where these work.
_PATHS = """
    stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink
    readlinkat getdents getdents64 getcwd chdir fchdir umask mkdir mkdirat rmdir unlink unlinkat
    rename renameat renameat2 symlink symlinkat
"""
# Drivers are spoken to by ioctl, and XLA runs a GPU's assembler as a program.
_ACCELERATORS = "ioctl clone fork vfork execve mlock munlock memfd_create"

Rule = tuple[str, list[Arg]]


class CallRules:
    """Worked out once, and applied in each worker."""

    def __init__(self, *, accelerator: bool) -> None:
        self._filter = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))
        self._filter.set_attr(seccomp.Attr.CTL_TSYNC, 1)
        names = " ".join((_MEMORY, _THREADS, _OWN_SIGNALS, _FACTS, _DESCRIPTORS, _PATHS)).split()
        names += _ACCELERATORS.split() if accelerator else []
        rules: list[Rule] = [(name, []) for name in names]
        rules += [rule for rule in _conditional_rules() if rule[0] not in names]
        for name, conditions in rules:
            self._allow(name, conditions)
        # A filter cannot read this one's flags. On this error, the C library falls back to clone.
        self._filter.add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")

    def apply(self) -> None:
        for name in ("kill", "tgkill"):
            self._allow(name, [Arg(0, EQ, os.getpid())])
        self._filter.load()

    def _allow(self, name: str, conditions: list[Arg]) -> None:
        # Negative for a call that this processor or this libseccomp does not have.
        number = seccomp.resolve_syscall(seccomp.Arch.NATIVE, name)
        if number >= 0:
            self._filter.add_rule(seccomp.ALLOW, number, *conditions)


def _conditional_rules() -> Iterator[Rule]:
    yield "clone", [Arg(0, MASKED_EQ, _CLONE_THREAD, _CLONE_THREAD)]
    for name in ("prlimit64", "sched_setaffinity"):
        yield name, [Arg(0, EQ, 0)]
    for option in (_PR_SET_NAME, _PR_GET_NAME):
        yield "prctl", [Arg(0, EQ, option)]
    # Before Linux 6.2, Landlock lets a file that is opened for reading be emptied.
    for name, flags in (("open", 1), ("openat", 2)):
        yield name, [Arg(flags, MASKED_EQ, os.O_TRUNC, 0)]
        for mode in (os.O_WRONLY, os.O_RDWR):
            yield name, [Arg(flags, MASKED_EQ, os.O_ACCMODE, mode)]
    # Not F_SETOWN, which has the kernel signal any process.
    for command in ("DUPFD", "DUPFD_CLOEXEC", "GETFD", "SETFD", "GETFL", "SETFL", "GETLK", "SETLK"):
        yield "fcntl", [Arg(1, EQ, getattr(fcntl, f"F_{command}"))]
    for request in ("TCGETS", "TIOCGWINSZ", "FIOCLEX", "FIONCLEX", "FIONBIO", "FIONREAD"):
        yield "ioctl", [Arg(1, EQ, getattr(termios, request))]
    # asyncio wakes itself through a connected pair, which cannot send to any other address.
    stream = Arg(1, MASKED_EQ, _SOCKET_TYPE_MASK, socket.SOCK_STREAM)
    yield "socketpair", [Arg(0, EQ, socket.AF_UNIX), stream]
    yield "sendto", [Arg(4, EQ, 0)]
