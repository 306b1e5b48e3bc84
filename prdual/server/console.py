"""Keeps a process from the user's console, and asks it to stop, on each kind of system."""

import subprocess
import sys
from typing import Any

import psutil

WINDOWS = sys.platform == "win32"
CREATE_NO_WINDOW = 0x08000000
"""Gives a process a hidden console of its own. A new process group would make it deaf to Ctrl-C."""

# Ctrl-C reaches only the sender's own console, so a short process joins the server's, and ignores the key itself.
_PRESS_CTRL_C = """
import ctypes, sys
kernel = ctypes.windll.kernel32
kernel.FreeConsole()
joined = kernel.AttachConsole(int(sys.argv[1])) and kernel.SetConsoleCtrlHandler(None, True)
sys.exit(not (joined and kernel.GenerateConsoleCtrlEvent(0, 0)))
"""


def detached() -> dict[str, Any]:
    """Options for `Popen`, so that neither Ctrl-C nor a closed terminal reaches the process."""
    return {"creationflags": CREATE_NO_WINDOW} if WINDOWS else {"start_new_session": True}


def ask_to_stop(process: psutil.Process) -> bool:
    """Lets Java shut down cleanly, and says whether the request was made. On Windows, `terminate` would kill it."""
    if WINDOWS:
        command = [sys.executable, "-c", _PRESS_CTRL_C, str(process.pid)]
        return subprocess.run(command, check=False, **detached()).returncode == 0
    process.terminate()
    return True
