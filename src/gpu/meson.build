gpu = get_option('gpu')
hipcc = find_program('hipcc', '/opt/rocm/bin/hipcc', required: gpu in ['hip', 'both'])
nvcc = find_program('nvcc', '/usr/local/cuda/bin/nvcc', required: gpu in ['cuda', 'both'])

commands = {}
if hipcc.found() and gpu in ['auto', 'hip', 'both']
  command = [hipcc, '-ffp-contract=off', '-fPIC', '-fvisibility=hidden', '-Wall', '-Wextra']
  command += get_option('werror') ? ['-Werror'] : []
  foreach arch : get_option('amd_archs')
    command += '--offload-arch=' + arch
  endforeach
  commands += {'hip': command}
endif
if nvcc.found() and gpu in ['auto', 'cuda', 'both']
  command = [nvcc, '-x', 'cu', '-fmad=false', '--threads=0',
             '-Xcompiler', '-ffp-contract=off,-fPIC,-fvisibility=hidden,-Wall,-Wextra']
  command += get_option('werror') ? ['-Werror=all-warnings', '-Xcompiler', '-Werror'] : []
  archs = get_option('nvidia_archs')
  foreach arch : archs
    command += '-gencode=arch=compute_@0@,code=sm_@0@'.format(arch)
  endforeach
  command += '-gencode=arch=compute_@0@,code=compute_@0@'.format(archs[-1])
  commands += {'cuda': command}
endif

foreach name, command : commands
  custom_target(
    input: 'library.hip',
    output: 'librocrand_np_@0@.so'.format(name),
    depfile: name + '.d',
    command: command + ['-std=c++17', '-O3', '-shared', '-MD', '-MF', '@DEPFILE@',
                        '-I' + meson.project_source_root() / 'src/include',
                        '@INPUT@', '-o', '@OUTPUT@'],
    env: {'HIP_PLATFORM': 'amd'},  # or hipcc hands the job to nvcc
    install: true,
    install_dir: built_dir,
    install_tag: 'runtime',
  )
endforeach
