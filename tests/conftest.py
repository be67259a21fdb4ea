pytest_plugins = ["tests.support.models", "tests.support.hub"]
collect_ignore = ["emulated"]
"""They install emulators, and so run only when named."""


def pytest_collection_modifyitems(items):
    """Real-time audio drops out on a busy machine, so room tests run last."""
    in_room = [item for item in items if item.get_closest_marker("room")]
    # The last files hold the longest games, which should start first.
    items[:] = [item for item in items if item not in in_room] + in_room[::-1]
