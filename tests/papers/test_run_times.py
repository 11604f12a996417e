from crossmod.papers.time_methods import measure_run_times


def test_rivals_run_only_in_the_compared_series_and_all_get_the_named_size():
    sizes = set()

    def method(data):
        sizes.add((len(data["c1"]), len(data)))

    table = measure_run_times(
        {"genes": [(40, 2)], "methods": [(60, 4)]}, {"ours": method}, {"rival": method}
    )
    assert table.drop(columns="seconds").to_numpy().tolist() == [
        ["genes", 40, 2, "ours"],
        ["methods", 60, 4, "ours"],
        ["methods", 60, 4, "rival"],
    ]
    assert {(40, 2), (60, 4)} <= sizes
