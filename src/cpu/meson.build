cpp = meson.get_compiler('cpp')

instruction_sets = {'baseline': []}
if host_machine.cpu_family() == 'x86_64'
  # GCC may copy a vector in halves, which stalls the load that follows.
  instruction_sets += {
    'avx2': ['-mavx2', '-mfma', '-mtune=haswell']
      + cpp.get_supported_arguments('-mmove-max=256', '-mstore-max=256'),
    'avx512': ['-mavx512f', '-mavx512dq', '-mavx512vl', '-mfma', '-mtune=icelake-server',
               '-mprefer-vector-width=512']
      + cpp.get_supported_arguments('-mmove-max=512', '-mstore-max=512'),
  }
endif

# GCC interleaves independent vectors only when asked to schedule before it allocates registers.
scheduling = cpp.get_id() == 'gcc' ? ['-fschedule-insns', '-fsched-pressure'] : []

# Words become values in place, so one piece of memory has several types.
cpu_args = ['-ffp-contract=off', '-fno-math-errno', '-fno-strict-aliasing']

kernels = []
rocrand_kernels = []
foreach name, flags : instruction_sets
  kernels += static_library('kernels_' + name, 'kernels.cpp',
    cpp_args: flags + scheduling + cpu_args + ['-DRR_KERNELS=kernels_' + name],
    include_directories: headers,
    gnu_symbol_visibility: 'hidden',
  )
  rocrand_kernels += static_library('rocrand_' + name, 'rocrand/kernels.cpp',
    cpp_args: flags + cpu_args + ['-fno-trapping-math', '-DRR_KERNELS=kernels_' + name],
    include_directories: headers,
    gnu_symbol_visibility: 'hidden',
  )
endforeach

cpu_library = static_library('cpu',
  'distribution_info.cpp', 'engine_info.cpp', 'fill.cpp', 'operations.cpp', 'points.cpp',
  'word_stream.cpp',
  cpp_args: cpu_args,
  dependencies: dependency('threads'),
  include_directories: headers,
  link_with: kernels,
  gnu_symbol_visibility: 'hidden',
)

rocrand_library = static_library('rocrand', 'rocrand/fill.cpp',
  cpp_args: cpu_args,
  dependencies: dependency('threads'),
  include_directories: headers,
  link_with: rocrand_kernels,
  gnu_symbol_visibility: 'hidden',
)
