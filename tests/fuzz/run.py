"""run.py TARGET CORPUS_FOLDER SECONDS. Put each find in test_finds.py."""

import os
import random
import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["hookc", "hookc_runtime"]):
    import targets

    target, corpus, seconds = sys.argv[1], Path(sys.argv[2]).resolve(), sys.argv[3]
    os.environ["HOME"] = os.environ["HOOKC_STATE_DIR"] = str(targets.ROOT)
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(targets.seeds(target)):
        (corpus / f"seed-{number}").write_bytes(seed)
        getattr(targets, target)(seed)  # so that what is imported late is instrumented too

import mutations


def mutate(data, size, seed):
    chance = random.Random(seed)
    if chance.random() < 0.2:
        return atheris.Mutate(data, size)
    return getattr(mutations, target)(data, chance)[:size]


limits = [
    f"-max_total_time={seconds}",
    "-max_len=800",
    "-timeout=20",
    f"-artifact_prefix={corpus}-",
]
atheris.Setup([sys.argv[0], str(corpus), *limits], getattr(targets, target), custom_mutator=mutate)
atheris.Fuzz()
