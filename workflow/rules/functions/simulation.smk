# What the rules of ../simulation.smk call.


def simulation_work(step, **wildcards):
    return expand(f"<results>/simulation/work/{step}.npz", **wildcards)
