"""A seccomp filter for what Landlock does not cover: sockets, file modes and other processes."""

import errno
import fcntl
import os
import socket
import termios

import pyseccomp as seccomp
from pyseccomp import EQ, MASKED_EQ, Arg

# Anything else fails with ENOSYS, which makes the C library fall back on an older call.
ALLOWED = """
    read readv pread64 preadv preadv2 write writev pwrite64 pwritev pwritev2 lseek sendfile
    open openat creat close close_range dup dup2 dup3 pipe pipe2 fcntl flock fsync fdatasync
    ftruncate fadvise64 copy_file_range splice stat fstat lstat newfstatat statx statfs fstatfs
    access faccessat faccessat2 readlink readlinkat getdents getdents64 getcwd chdir fchdir
    mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 link linkat symlink symlinkat
    mknod mknodat umask listxattr llistxattr flistxattr
    brk mmap munmap mremap mprotect madvise msync mincore mbind get_mempolicy membarrier
    poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait
    epoll_pwait2 eventfd eventfd2 futex nanosleep clock_nanosleep pause restart_syscall
    time gettimeofday clock_gettime clock_getres times alarm getitimer setitimer timer_create
    timer_settime timer_gettime timer_delete timerfd_create timerfd_settime timerfd_gettime
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait
    sigaltstack kill tgkill fork vfork execve execveat exit exit_group wait4 waitid prctl
    arch_prctl set_tid_address set_robust_list rseq sched_yield sched_getaffinity sched_getparam
    sched_getscheduler sched_get_priority_max sched_get_priority_min getcpu getpriority
    getpid getppid gettid getpgid getpgrp getsid getuid geteuid getgid getegid getgroups
    getresuid getresgid getrlimit setrlimit getrusage uname sysinfo getrandom
    bind listen accept accept4 shutdown getsockname getpeername getsockopt setsockopt
    sendto recvfrom sendmsg recvmsg
""".split()

# These report success and do nothing. Landlock would let the first kind change any file that the
# instructor owns, yet shutil.copy needs them. The second kind would leave the process group, by
# which everything that a kernel started is found and killed.
IGNORED = """
    chmod fchmod fchmodat chown fchown lchown fchownat utime utimes futimesat utimensat
    setsid setpgid setpriority sched_setaffinity sched_setparam sched_setscheduler
""".split()

IOCTLS = "TCGETS TIOCGWINSZ FIONREAD FIONBIO FIOCLEX FIONCLEX".split()
CLONE_NEW_NAMESPACES = 0x7E020000
F_SETOWN_EX = 15
PR_SET_PDEATHSIG = 1
INT = 0xFFFFFFFF
DENY = seccomp.ERRNO(errno.EACCES)


def allowed_calls() -> seccomp.SyscallFilter:
    """The filter that all kernels share."""
    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.ENOSYS))
    for name in ALLOWED:
        rules.add_rule(seccomp.ALLOW, name)
    for name in IGNORED:
        rules.add_rule(seccomp.ERRNO(0), name)
    for name in IOCTLS:
        rules.add_rule(seccomp.ALLOW, "ioctl", Arg(1, EQ, getattr(termios, name)))
    rules.add_rule(DENY, "connect")
    # A kernel only listens, on Unix stream sockets. A datagram could be sent without `connect`.
    unix_stream = Arg(0, EQ, socket.AF_UNIX), Arg(1, MASKED_EQ, 0xF, socket.SOCK_STREAM)
    rules.add_rule(seccomp.ALLOW, "socket", *unix_stream)
    rules.add_rule(seccomp.ALLOW, "socketpair", *unix_stream)
    for family in (socket.AF_INET, socket.AF_INET6):
        rules.add_rule(DENY, "socket", Arg(0, EQ, family))
    # ZeroMQ lists the network interfaces, and aborts on any other refusal than this one.
    rules.add_rule(seccomp.ERRNO(errno.EOPNOTSUPP), "socket", Arg(0, EQ, socket.AF_NETLINK))
    rules.add_rule(seccomp.ALLOW, "clone", Arg(0, MASKED_EQ, CLONE_NEW_NAMESPACES, 0))
    rules.add_rule(seccomp.ALLOW, "prlimit64", Arg(0, EQ, 0))
    return rules


def refused_calls(landlock_abi: int) -> seccomp.SyscallFilter:
    """Exceptions to the shared filter, for this process and this version of Landlock."""
    rules = seccomp.SyscallFilter(seccomp.ALLOW)
    rules.add_rule(DENY, "prctl", Arg(0, MASKED_EQ, INT, PR_SET_PDEATHSIG))
    if landlock_abi < 6:  # Before Linux 6.12, Landlock does not cover signals.
        for name in ("kill", "tgkill"):
            rules.add_rule(DENY, name, Arg(0, seccomp.NE, os.getpid()))
        for command in (fcntl.F_SETOWN, F_SETOWN_EX):
            rules.add_rule(DENY, "fcntl", Arg(1, MASKED_EQ, INT, command))
    if landlock_abi < 3:  # Before Linux 6.2, it lets a file be emptied as it is opened to read.
        for name, flags in (("open", 1), ("openat", 2)):
            for mode in (os.O_RDONLY, os.O_ACCMODE):
                emptying = Arg(flags, MASKED_EQ, os.O_ACCMODE | os.O_TRUNC, mode | os.O_TRUNC)
                rules.add_rule(DENY, name, emptying)
    return rules
