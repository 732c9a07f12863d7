"""A project's files with their modes, for comparing."""

import os
import stat


def tree(project, with_inodes=False):
    found = {}
    for folder, folders, names in os.walk(project.root):
        folders[:] = [name for name in folders if name not in (".git", ".claude", "node_modules")]
        for path in (os.path.join(folder, name) for name in folders + names):
            mode = os.lstat(path).st_mode
            content = (
                os.readlink(path)
                if stat.S_ISLNK(mode)
                else stat.S_ISREG(mode) and (project / path).read_bytes()
            )
            inode = [os.lstat(path).st_ino, os.lstat(path).st_ctime_ns] if with_inodes else []
            found[os.path.relpath(path, project.root)] = (mode, content, *inode)
    return found
