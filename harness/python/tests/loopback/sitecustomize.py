"""Loaded by every process of the cluster tests. It stops and notes any use of an address but 127.0.0.1."""

import os
import socket
import sys
from pathlib import Path


def audit(event, arguments):
    if event in ("socket.bind", "socket.connect", "socket.sendto") and "STRAY_ADDRESSES" in os.environ:
        own, address = arguments
        if own.family in (socket.AF_INET, socket.AF_INET6) and address[0] != "127.0.0.1":
            with Path(os.environ["STRAY_ADDRESSES"]).open("a") as log:
                print(event, address, sys.argv, file=log)
            raise OSError(f"{event} to {address} is not allowed in tests")


sys.addaudithook(audit)
