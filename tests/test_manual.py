import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.packs import TODAY

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def extract_code_blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.M | re.S)


@pytest.mark.slow
def test_tutorial_runs(tmp_path):
    script = re.sub(
        r"^(.*?) +# exits 1$",
        r"s=0; \1 || s=$?; test $s = 1",
        "".join(extract_code_blocks("docs/tutorial.md", "sh")),
        flags=re.M,
    )
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    process = subprocess.run(
        ["bash", "-ec", script], cwd=tmp_path, env=os.environ | {"PATH": path}, capture_output=True, text=True
    )
    assert process.returncode == 0, process.stdout[-2000:] + process.stderr
    assert "error[bare-score]" in process.stdout
    assert (tmp_path / "out/pack.pdf").read_bytes().startswith(b"%PDF-")
    assert "88.6 to 95.8" in (tmp_path / "out/pack.html").read_text("utf-8")


def test_python_examples_run(tmp_path, monkeypatch, capsys):
    (tmp_path / "samples").symlink_to(ROOT / "samples")
    monkeypatch.chdir(tmp_path)
    exec("".join(extract_code_blocks("docs/python.md", "python")), {})
    assert "answers.grounded larkspur 0.94 met" in capsys.readouterr().out
    assert (tmp_path / "out/pack.pdf").exists()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_relative_links_resolve(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#\s]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_readme_links_every_page():
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in PAGES[0].read_text("utf-8")] == []


def test_code_tour_names_existing_paths():
    paths = re.findall(r"`([\w-]+/[\w./-]*)`", (ROOT / "docs/code-tour.md").read_text("utf-8"))
    assert [path for path in paths if not any((base / path).exists() for base in (ROOT, ROOT / "evidencepack"))] == []
    packages = {f"{path.parent.name}/" for path in ROOT.glob("evidencepack/*/__init__.py")}
    assert packages <= set(paths)


def test_readme_shows_real_refusal(tmp_path, run, monkeypatch):
    pack_file = shutil.copytree(ROOT / "samples/minimal", tmp_path / "samples/minimal") / "pack.yaml"
    pack_file.write_text(re.sub(r" +judge: .*\n", "", pack_file.read_text("utf-8")), "utf-8")
    monkeypatch.chdir(tmp_path)
    (expected,) = extract_code_blocks("README.md", "text")
    assert expected in run("build", "samples/minimal", "--today", TODAY).output


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_to_headings_resolve(page):
    def list_anchors(path):
        headings = re.findall(r"(?m)^#+ (.*)", path.read_text("utf-8"))
        return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]

    links = re.findall(r"\]\(([\w./-]*)#([^)\s]+)\)", page.read_text("utf-8"))
    assert [link for link in links if link[1] not in list_anchors(page.parent / link[0] if link[0] else page)] == []
