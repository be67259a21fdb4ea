pytest_plugins = ["tests.support.models"]
