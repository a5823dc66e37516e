"""Fails unless every crate in Cargo.lock can be used under licences that we allow."""

import json
import subprocess
import sys

from license_expression import ExpressionError, Licensing, get_spdx_licensing

# None of these asks more of a host, or of whoever ships the binary, than to keep its notice.
ALLOWED = {
    "0BSD",
    "Apache-2.0",
    "Apache-2.0 WITH LLVM-exception",
    "BSD-2-Clause",
    "BSD-3-Clause",
    "BSL-1.0",
    "CC0-1.0",
    "CDLA-Permissive-2.0",
    "ISC",
    "MIT",
    "Unicode-3.0",
    "Zlib",
}


def is_allowed(spdx: Licensing, declared: str | None) -> bool:
    """Whether some choice among its ORs leaves only allowed licences."""
    try:
        # Older crates write OR as a slash.
        expression = spdx.parse((declared or "").replace("/", " OR "))
    except ExpressionError:
        return False
    if expression is None:
        return False
    truth = {
        symbol: spdx.TRUE if str(symbol) in ALLOWED else spdx.FALSE
        for symbol in expression.get_symbols()
    }
    return expression.subs(truth, simplify=True) == spdx.TRUE


def main() -> None:
    command = ["cargo", "metadata", "--locked", "--all-features", "--format-version=1"]
    packages = json.loads(subprocess.check_output(command))["packages"]
    spdx = get_spdx_licensing()
    refused = [
        f"{package['name']} {package['version']}: {package['license'] or 'no licence'}"
        for package in packages
        if not is_allowed(spdx, package["license"])
    ]
    if refused:
        cure = (
            f"Replace these crates, or read their licences and add them to {__file__}:"
        )
        sys.exit("\n".join([cure, *refused]))
    print(f"The licences of all {len(packages)} crates are allowed.")


if __name__ == "__main__":
    main()
