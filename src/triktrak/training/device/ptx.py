"""Compiling a kernel of `lanes.py` for NVIDIA's GPUs, from the same LLVM code as for the CPU."""

import re

import llvmlite.binding as llvm

from ...engine.kernels.compiler import Kernel
from ...engine.kernels.native.lowering import Lowered, linked, optimise
from ...engine.kernels.native.signature import Signature

ENTRY = "run_lane"
_TRIPLE, _OLDEST_GPU = "nvptx64-nvidia-cuda", "sm_75"

# The CPU's code allows vectors at any address, and a GPU would then read them a byte at a time.
# Boards and the policy net's rows are always aligned to 16 bytes, and other floats to 4.
_ALIGNMENTS = {"<(?:32|64) x i8>": 16, "<64 x float>": 16, r"<\d+ x float>": 4}

# Numba's functions take places for a result and for an exception before their own arguments.
_ENTRY_CODE = """
define ptx_kernel void @{entry}({parameters}) {{
  %unused = alloca [2 x ptr]
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %threads = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %blocks = call i32 @llvm.nvvm.read.ptx.sreg.nctaid.x()
  %first = mul i32 %block, %threads
  %short_lane = add i32 %first, %thread
  %short_lanes = mul i32 %blocks, %threads
  %lane = zext i32 %short_lane to i64
  %lanes = zext i32 %short_lanes to i64
  call i32 @"{function}"(ptr %unused, ptr %unused, i64 %lane, i64 %lanes, {parameters})
  ret void
}}
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
declare i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
declare i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
declare i32 @llvm.nvvm.read.ptx.sreg.nctaid.x()
"""


def compile_for_gpu(kernel: Kernel, signature: Signature) -> str:
    """Return the assembly of `ENTRY`, which takes the kernel's arguments after the first two."""
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(_TRIPLE).create_target_machine(cpu=_OLDEST_GPU, opt=3)
    module = llvm.parse_assembly(_code_with_entry(kernel.lowered(signature)))
    optimise(module, [ENTRY], machine)
    return str(machine.emit_assembly(module))


def _code_with_entry(kernel: Lowered) -> str:
    module = linked([kernel])
    name, code = kernel.name, str(module)
    code = code.replace("@sqrt(", "@llvm.sqrt.f64(")  # A GPU has no C library.
    for vector, size in _ALIGNMENTS.items():
        code = re.sub(rf"((?:load|store) {vector}.*, align )1\b", rf"\g<1>{size}", code)
    arguments = [*module.get_function(name).arguments][4:]
    parameters = ", ".join(f"{argument.type} %p{at}" for at, argument in enumerate(arguments))
    return str(code) + _ENTRY_CODE.format(entry=ENTRY, function=name, parameters=parameters)
