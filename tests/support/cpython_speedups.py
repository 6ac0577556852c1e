"""A pytest plugin that tunes CPython's garbage collector and stack. Tests see no difference."""

import gc

gc.set_threshold(20_000)  # by default, looking for cycles takes a twentieth of a run


def pytest_collection_finish():
    gc.freeze()  # what is loaded by now lasts the whole run, so no search need visit it


def pytest_runtest_protocol(item, nextitem):
    """Run the test as pytest would, beneath one very large frame.

    CPython keeps frames in blocks of 16 KB, and maps or unmaps one whenever a call crosses an edge.
    Under pytest, Django's middleware and its templates, that is many times for each page. A frame
    of just over 512 KB gets a block of 1 MB, and the rest of it holds every call made from there.
    """

    runner = item.config.pluginmanager.get_plugin("runner")

    def run():
        return runner.pytest_runtest_protocol(item, nextitem)

    run.__code__ = run.__code__.replace(co_stacksize=2**16)
    return run()
