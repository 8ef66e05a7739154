"""A dashboard that serves one test's workspace after another, as starting one takes seconds.

Run as a script, it is `collox` with a control socket. Each line sent there is a workspace path.
"""

import os
import socket
import sys
import threading
from contextlib import contextmanager

from collox.cli import main
from collox.runtime import jobs


@contextmanager
def run_shared_server(start_server, initial_home):
    """Yield the URL, and a function that ends all jobs and switches to the workspace given."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        command = sys.executable, "-P", __file__, str(listener.getsockname()[1])
        with (
            start_server(initial_home, command=command) as (url, _),
            listener.accept()[0] as connection,
            connection.makefile("rw", encoding="utf-8") as channel,
        ):

            def switch_workspace(home):
                print(home, file=channel, flush=True)
                assert channel.readline(), "the server stopped"

            yield url, switch_workspace


def serve_control_socket(port):
    with (
        socket.create_connection(("127.0.0.1", port)) as connection,
        connection.makefile("rw", encoding="utf-8") as channel,
    ):
        for line in channel:
            for key, job in list(jobs._jobs.items()):
                job.cancel()
                job.wait()
                jobs.forget(key)
            os.environ["COLLOX_HOME"] = line.rstrip("\n")
            print("switched", file=channel, flush=True)


if __name__ == "__main__":
    threading.Thread(target=serve_control_socket, args=[int(sys.argv.pop(1))], daemon=True).start()
    main()
