import pytest

from support.page import serving


@pytest.fixture
def page(ns):
    with serving(ns.name, ns.cluster.kubeconfig) as page:
        yield page
