"""Prints the licences of the libraries in the program, as built for the platform that is named."""

import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

NOTICE = re.compile(r"licen[cs]e|copying|copyright|notice", re.IGNORECASE)
CODE = {".rs", ".c", ".h", ".py", ".toml", ".yml"}
RULE = "=" * 79

Package = dict[str, Any]


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], encoding="utf-8")


def libraries(platform: str) -> list[Package]:
    """`cargo tree` knows which features are on, and `cargo metadata` where the files are."""
    tree = cargo(
        "tree",
        "--package=sandtable",
        "--edges=normal",
        "--prefix=none",
        f"--target={platform}",
    )
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    metadata = cargo("metadata", "--format-version=1", f"--filter-platform={platform}")
    return [
        package
        for package in json.loads(metadata)["packages"]
        if package["source"] and (package["name"], f"v{package['version']}") in linked
    ]


def texts(package: Package) -> list[str]:
    """Its own notices, and those of any code that it bundles."""
    folder = Path(package["manifest_path"]).parent
    return [
        path.read_text(encoding="utf-8", errors="replace").strip()
        for path in sorted(folder.rglob("*"))
        if path.is_file()
        and path.suffix not in CODE
        and any(NOTICE.match(part) for part in path.relative_to(folder).parts)
    ]


def main(platform: str) -> None:
    print("Sandtable is built with these libraries. Their notices follow.")
    print("The source of each is at https://crates.io/crates/NAME/VERSION.")
    print("It also holds SQLite, which is in the public domain, and Rust's")
    print("standard library, which is under MIT OR Apache-2.0.\n")

    users: dict[str, list[str]] = defaultdict(list)
    for package in libraries(platform):
        name = f"{package['name']} {package['version']}"
        authors = f", by {', '.join(package['authors'])}" if package["authors"] else ""
        print(f"{name}: {package['license']}{authors}")
        for text in dict.fromkeys(texts(package)):
            users[text].append(name)

    for text, names in users.items():
        print(f"\n{RULE}\n{', '.join(names)}\n{RULE}\n\n{text}")


if __name__ == "__main__":
    main(sys.argv[1])
