"""Training the estimate of proof size."""

import numpy as np

from cubecrown.games.fourcube.estimate import load_network, rule_of_thumb, save_network
from cubecrown.games.fourcube.proof.prover import Prover, Question
from cubecrown.lab.fourcube.examples import gather
from cubecrown.lab.fourcube.training import train


def mean_error(network, examples):
    turns = examples.attacking.astype(int)
    levels = network["weights"].view("<u2")[turns[:, None], examples.inputs].sum(axis=1)
    units = np.maximum(levels - network["thresholds"][turns], 0)
    guesses = network["bias"][turns] + (network["slopes"][turns] * units).sum(axis=1)
    return abs(guesses - examples.labels).mean()


def test_training_lowers_the_error_and_its_network_survives_a_file(tmp_path):
    (first, _), *_, (network, _) = train(rounds=3, work=12_000, seed=0)
    # Each round reports its error on other positions, so those figures cannot be compared.
    unseen = gather(network, 12_000, np.random.default_rng(99))
    assert mean_error(network, unseen) < mean_error(first, unseen)
    save_network(network, tmp_path / "estimate.npz")
    loaded = load_network(tmp_path / "estimate.npz")
    assert np.array_equal(loaded["weights"], network["weights"])

    def guess(network):
        return Prover(network, 1).ask(Question(1, 0, attacking=False), 1).proof

    assert guess(loaded) == guess(network) != guess(rule_of_thumb())
