"""`recap imputers` from a file to its report, and both commands without their extra."""

import subprocess
import sys

import pytest

from tests.support.learned import needs_jax, related_columns, with_gaps


@needs_jax
def test_the_learned_imputers_restore_related_columns_better_than_the_mean(recap_json, table, tmp_path):
    predictors, outcomes = related_columns()
    columns = {each.name: each.values for each in with_gaps(predictors)} | {"admitted": outcomes}
    columns["days"] = 28 - 20 * outcomes
    result = recap_json("imputers", table(columns), "--categorical", "grade", "--folds", 2, "-o", "imputers.html")
    assert list(result["not_predictors"]) == ["days"]
    mean, *others = result["imputers"]
    assert [each["name"] for each in others] == ["chained equations", "random forest", "GAIN"]
    for each in others:
        assert each["numbers"]["error_high"] < mean["numbers"]["error_low"]
        assert each["categories"]["error"] < mean["categories"]["error"]
        assert each["auc_low"] > 0.5
    bent = next(each["errors"] for each in result["predictors"] if each["name"] == "bent")
    assert bent["random forest"] < bent["chained equations"]
    assert "Excess over chained equations" in (tmp_path / "imputers.html").read_text("utf-8")


@needs_jax
def test_rows_that_repeat_a_patient_are_refused_before_they_can_cross_folds(refusal, table):
    predictors, outcomes = related_columns(100)
    columns = {"id": range(100), "admitted": outcomes} | {each.name: each.values for each in predictors}
    assert "'id' repeats" in refusal("imputers", table({name: 2 * list(values) for name, values in columns.items()}))


@pytest.mark.parametrize("command", ["network", "imputers"])
def test_without_the_extras_a_run_says_what_to_install(command):
    absent = ["jax", "equinox", "optax", "numpy", "scipy", "sklearn"]
    script = f"import sys; sys.modules.update(dict.fromkeys({absent})); import bot.cli; bot.cli.main()"
    refused = subprocess.run([sys.executable, "-c", script, command, "--demo"], capture_output=True, text=True)
    assert refused.returncode == 1
    assert "pip install '.[learned]'" in refused.stderr and "Traceback" not in refused.stderr
