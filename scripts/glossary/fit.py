"""Fits the scorer of mishearings. It reads [{features, isRight}] as JSON, and prints each feature's weight."""
import json, sys

from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

L2_PENALTY = 0.15

examples = json.load(sys.stdin)
names = [name for name in examples[0]["features"] if name != "bias"]
with threadpool_limits(1):
    model = LogisticRegression(C=1 / L2_PENALTY, solver="newton-cholesky").fit(
        [[example["features"][name] for name in names] for example in examples],
        [example["isRight"] for example in examples],
    )
weights = {"bias": model.intercept_[0], **dict(zip(names, model.coef_[0]))}
json.dump({name: round(float(weight), 2) for name, weight in weights.items()}, sys.stdout)
