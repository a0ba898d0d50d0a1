"""A policy that learns `firefight` from its rewards. Run this file to train it, and then name it as a bot."""

from functools import partial
from pathlib import Path

import numpy as np

from houserule import zoo

FEATURES = ["attacks", "deals", "risks", "progress", "later", "statuses", "distance"]
COLUMNS = [zoo.COLUMNS["options"].index(name) for name in FEATURES]
SAVED = Path(__file__).with_suffix(".npy")
WEIGHTS = np.load(SAVED) if SAVED.exists() else np.zeros(len(FEATURES))


def policy(observation, weights=WEIGHTS):
    """Scores each option by its features. With no weights yet, the noise alone chooses."""
    options = zoo.split(observation).options[observation["action_mask"] == 1][:, COLUMNS]
    features = (options - options.mean(axis=0)) / (options.std(axis=0) + 1e-6)
    return np.argmax(features @ weights + np.random.gumbel(scale=0.1, size=len(options)))


policy.bookkeeping = False
policy.files = [SAVED] if SAVED.exists() else []


def earnings(env, act, seed):
    env.reset(seed=seed)
    total = 0.0
    for _ in env.agent_iter():
        observation, reward, is_over, _, _ = env.last()
        total += reward
        env.step(None if is_over else act(observation))
    return total


def learn(rounds=8, tries=16, games=2):
    """The cross-entropy method: try weights around a guess, and move the guess to the best quarter of them."""
    np.random.seed(0)
    env = zoo.env("firefight", opponent="random", bookkeeping=False, attrition=1)
    guess, spread = np.zeros(len(FEATURES)), np.ones(len(FEATURES))
    for step in range(rounds):
        tried = np.random.normal(guess, spread, (tries, len(FEATURES)))
        seeds = range(step * games, (step + 1) * games)
        earned = [np.mean([earnings(env, partial(policy, weights=each), seed) for seed in seeds]) for each in tried]
        best = tried[np.argsort(earned)[-tries // 4 :]]
        guess, spread = best.mean(axis=0), best.std(axis=0) + 0.2
        print(f"round {step + 1}: mean reward {np.mean(earned):+.2f}")
    return guess


if __name__ == "__main__":
    np.save(SAVED, learnt := learn())
    print(", ".join(f"{name} {weight:+.2f}" for name, weight in zip(FEATURES, learnt, strict=True)))
