pytest_plugins = ["tests.support.models"]
collect_ignore = ["emulated"]
"""They install emulators, and so run only when named."""


def pytest_collection_modifyitems(items):
    """Real-time audio drops out on a busy machine, so room tests run last."""
    in_room = [item for item in items if item.get_closest_marker("room")]
    # Wherewolf's nights are the longest, so they start first, and apart: a worker takes two tests at a time.
    nights = [item for item in in_room if "wherewolf" in item.nodeid]
    ordered = [item for item in reversed(in_room) if item not in nights]
    for number, night in enumerate(nights):
        ordered.insert(3 * number, night)
    items[:] = [item for item in items if item not in in_room] + ordered
