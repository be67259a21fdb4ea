import numpy as np

from voicegm.hearing.evidence import Evidence


def chances(evidence: Evidence) -> list[float]:
    top = max([score for _, score in evidence.decoys + evidence.listed], default=0.0)
    logits = [
        c.whisper
        + (c.prior / 2 + 5 + (c.entry in evidence.favoured) if c.entry else 0)
        + (0.5 * max((c.vosk or -99) - top + 4, -4) if c.entry and evidence.listed else 0)
        for c in evidence.candidates
    ]
    odds = np.exp([*logits, min(-3.0, evidence.transcripts[0].score - 1)])
    return [float(share) for share in odds[:-1] / odds.sum()]
