"""Writes the binary files in this folder from the .mlir files beside them. Run it here, with mlir-opt 22 and JAX 0.10."""

import subprocess
from pathlib import Path

import jax
from jax.interpreters import mlir
from jaxlib.mlir.dialects import stablehlo

jax.config.update("jax_traceback_in_locations_limit", 0)  # they would hold paths

for version in range(7):
    flags = ["--allow-unregistered-dialect", "--emit-bytecode", f"--emit-bytecode-version={version}"]
    subprocess.run(["mlir-opt", *flags, "forms.mlir", "-o", f"forms.v{version}.mlirbc"], check=True)

# The versions of model.mlir have one container version each.
for name, versions in {"model": ["0.9.0", "0.10.0", "0.12.0", "0.14.0", "1.15.0"], "sharded": ["1.15.0"]}.items():
    for version in versions:
        with mlir.make_ir_context():
            module = mlir.ir.Module.parse(Path(f"{name}.mlir").read_text())
            artifact = stablehlo.serialize_portable_artifact(module, version, name == "sharded")
        Path(f"{name}.{version}.mlirbc").write_bytes(artifact)


def difference(x, y):
    return x * x - y


pair = jax.ShapeDtypeStruct((2,), "float32")
Path("difference.jax").write_bytes(jax.export.export(jax.jit(difference))(pair, pair).serialize(vjp_order=1))
