"""Writes a second of sound that loops, for the waveform operator: chord.py FILE.wav"""

import math
import struct
import sys
import wave

RATE = 8000
TRACKS = ((110, 165, 221), (220, 277, 331))


def sample(pitches: tuple[int, ...], seconds: float) -> int:
    level = sum(math.sin(math.tau * pitch * seconds) for pitch in pitches)
    return round(30000 * level / len(pitches))


with wave.open(sys.argv[1], "wb") as sound:
    sound.setnchannels(len(TRACKS))
    sound.setsampwidth(2)
    sound.setframerate(RATE)
    samples = [sample(pitches, i / RATE) for i in range(RATE) for pitches in TRACKS]
    sound.writeframes(struct.pack(f"={len(samples)}h", *samples))
