import subprocess
import sys

import pytest
from scipy import stats

from evidencepack.stats.distributions import compute_t_critical_value


@pytest.mark.parametrize("df", [1, 7.5, 99, 100, 300, 1e7])
@pytest.mark.parametrize("alpha", [0.05, 0.001])
def test_t_critical_value_matches_scipy(df, alpha):
    assert compute_t_critical_value(df, alpha) == pytest.approx(stats.t.isf(alpha / 2, df), rel=1e-9)


def test_deferred_import_skips_test_tools_and_leaves_scipy_usable():
    script = """
import sys
from evidencepack.stats.distributions import compute_beta_quantile
assert "scipy" not in sys.modules
quantile = compute_beta_quantile(2, 3, 0.4)
assert "numpy.testing" not in sys.modules
assert (sys.get_lazy_imports(), sys.get_lazy_imports_filter()) == ("normal", None)
from scipy import linalg, special, stats
special.seterr(all="raise")
assert abs(stats.beta.cdf(quantile, 2, 3) - 0.4) < 1e-12 and linalg.det([[2.0]]) == 2
"""
    process = subprocess.run([sys.executable, "-W", "error", "-c", script], capture_output=True, text=True, check=False)
    assert process.returncode == 0, process.stderr


@pytest.mark.parametrize(
    ("setup", "name", "is_deferred", "later_import"),
    [
        ("", "betaincinv", True, "import scipy.special"),
        ("", "betaincinv", True, "from scipy.special import gamma"),
        ("", "betaincinv", True, "import scipy.linalg.cython_lapack"),
        ("import scipy", "betaincinv", True, "from scipy.linalg import svd"),
        ("", "logsumexp", False, ""),
        ("threading.Thread(target=threading.Event().wait, daemon=True).start()", "betaincinv", False, ""),
    ],
)
def test_packages_are_initialized_on_first_use(setup, name, is_deferred, later_import):
    script = f"""
import sys, threading
from evidencepack.stats.scipy_loader import load_special_function
{setup}
function, _ = load_special_function("{name}"), load_special_function("stdtr")
assert ("scipy.special._basic" not in sys.modules) == {is_deferred}
{later_import}
import scipy
assert function is scipy.special.{name} and scipy.__version__
assert scipy.linalg.det([[2.0]]) == 2 and scipy.linalg.cython_lapack.__pyx_capi__
try:
    with scipy.special.errstate(all="raise"):
        scipy.special.betaincinv(-1, 1, 0.5)
except scipy.special.SpecialFunctionError:
    sys.exit(0)
sys.exit("`errstate` had no effect.")
"""
    process = subprocess.run([sys.executable, "-W", "error", "-c", script], capture_output=True, text=True, check=False)
    assert process.returncode == 0, process.stderr
