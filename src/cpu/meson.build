cpp = meson.get_compiler('cpp')

instruction_sets = {'baseline': []}
if host_machine.cpu_family() == 'x86_64'
  instruction_sets += {
    'avx2': ['-mavx2', '-mfma', '-mtune=haswell'],
    'avx512': ['-mavx512f', '-mavx512dq', '-mavx512vl', '-mfma', '-mtune=icelake-server',
               '-mprefer-vector-width=512'],
  }
endif

# GCC interleaves independent vectors only when asked to schedule before it allocates registers.
scheduling = cpp.get_id() == 'gcc' ? ['-fschedule-insns', '-fsched-pressure'] : []

kernels = []
foreach name, flags : instruction_sets
  kernels += static_library('kernels_' + name, 'kernels.cpp',
    cpp_args: flags + scheduling + ['-ffp-contract=off', '-DRR_KERNELS=kernels_' + name],
    include_directories: headers,
    gnu_symbol_visibility: 'hidden',
  )
endforeach

cpu_library = static_library('cpu', 'engine_info.cpp', 'fill.cpp', 'word_stream.cpp',
  cpp_args: '-ffp-contract=off',
  dependencies: dependency('threads'),
  include_directories: headers,
  link_with: kernels,
  gnu_symbol_visibility: 'hidden',
)
