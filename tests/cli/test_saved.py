import pytest

from capture_tutorial.cli.lessons.contents_manager import WIDGET, drop_widgets

STORED = {"widgets": {"application/vnd.jupyter.widget-state+json": {"state": {"m": {}}}}}
PICTURE, LIVE = {"image/png": "ours"}, {WIDGET: {"model_id": "m"}}
STILL = {"still": {"image/png": "still"}}


@pytest.mark.parametrize(
    ("data", "cell", "metadata", "alive", "left"),
    [
        (PICTURE, {}, {}, {"m"}, PICTURE | LIVE),
        (PICTURE, {}, {}, {"another"}, PICTURE),
        (PICTURE, STILL, STORED, (), PICTURE),
        ({}, STILL, {}, (), {"image/png": "still"}),
        ({}, STILL, {}, {"m"}, {"image/png": "still"}),
        (PICTURE, {"still": True}, {}, (), PICTURE),
        ({}, {}, STORED, (), LIVE),
        ({}, {}, {"widgets": {}}, (), {}),
    ],
)
def test_a_widget_stays_only_if_it_can_be_shown(data, cell, metadata, alive, left):
    output = {"data": data | LIVE}
    drop_widgets({"metadata": metadata, "cells": [{"metadata": cell, "outputs": [output]}]}, alive)
    assert output["data"] == left
