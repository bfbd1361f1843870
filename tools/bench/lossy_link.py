#!/usr/bin/env python3
"""Makes 127.0.0.2 a slow, lossy way to reach 127.0.0.1, in a network namespace of one's own.

Usage: lossy_link.py DEVICE ROUND_TRIP_MS LOSS_PERCENT
It works on IP packets, so the kernel's TCP has to recover as it would on a real link.
"""
import fcntl
import os
import random
import select
import struct
import sys
import time
from collections import deque

TUNSETIFF, IFF_TUN, IFF_NO_PI = 0x400454CA, 0x0001, 0x1000


def turned_back(packet: bytes) -> bytes:
    """Swaps the two addresses, which leaves the checksums true."""
    return packet[:12] + packet[16:20] + packet[12:16] + packet[20:]


def relay(device: str, delay_s: float, loss: float) -> None:
    tun = os.open("/dev/net/tun", os.O_RDWR)
    fcntl.ioctl(tun, TUNSETIFF, struct.pack("16sH", device.encode(), IFF_TUN | IFF_NO_PI))
    dice = random.Random(1)
    in_flight: deque[tuple[float, bytes]] = deque()
    while True:
        wait_s = max(0.0, in_flight[0][0] - time.monotonic()) if in_flight else None
        if select.select([tun], [], [], wait_s)[0]:
            packet = os.read(tun, 65536)
            if packet[0] >> 4 == 4 and dice.random() >= loss:
                in_flight.append((time.monotonic() + delay_s, turned_back(packet)))
        while in_flight and in_flight[0][0] <= time.monotonic():
            os.write(tun, in_flight.popleft()[1])


relay(sys.argv[1], float(sys.argv[2]) / 2000, float(sys.argv[3]) / 100)
