gpu = get_option('gpu')
hipcc = find_program('hipcc', '/opt/rocm/bin/hipcc', required: gpu in ['hip', 'both'])
nvcc = find_program('nvcc', '/usr/local/cuda/bin/nvcc', required: gpu in ['cuda', 'both'])

usual_amd_archs = ['gfx908', 'gfx90a', 'gfx942', 'gfx950', 'gfx1030', 'gfx1100', 'gfx1101', 'gfx1200',
                   'gfx1201']
# Each serves the later cards of its generation too. Newer ones compile the last one's PTX.
usual_nvidia_archs = ['75', '80', '90', '100', '120']

commands = {}
linkers = {}
for_amd = {'HIP_PLATFORM': 'amd'}  # or hipcc hands the job to nvcc
if hipcc.found() and gpu in ['auto', 'hip', 'both']
  command = [hipcc, '-ffp-contract=off', '-fPIC', '-fvisibility=hidden', '-Wall', '-Wextra']
  # Constants that are hoisted out of the samplers' loops would spill.
  command += ['-mllvm', '-disable-machine-licm']
  command += get_option('werror') ? ['-Werror'] : []
  archs = get_option('amd_archs')
  foreach arch : archs.length() > 0 ? [] : usual_amd_archs
    probe = run_command(hipcc, '--offload-arch=' + arch, '--cuda-device-only', '-x', 'hip', '-c',
                        '/dev/null', '-o', meson.current_build_dir() / 'probe.o',
                        env: for_amd, check: false)
    archs += probe.returncode() == 0 ? [arch] : []
  endforeach
  assert(archs.length() > 0, 'hipcc knows none of the usual architectures: set amd_archs or gpu')
  summary('AMD architectures', archs)
  foreach arch : archs
    command += '--offload-arch=' + arch
  endforeach
  commands += {'hip': command}
  linkers += {'hip': [hipcc, '--offload-arch=' + archs[0]]}
endif
if nvcc.found() and gpu in ['auto', 'cuda', 'both']
  command = [nvcc, '-x', 'cu', '-fmad=false', '--threads=0',
             '-Xcompiler', '-ffp-contract=off,-fPIC,-fvisibility=hidden,-Wall,-Wextra']
  command += get_option('werror') ? ['-Werror=all-warnings', '-Xcompiler', '-Werror'] : []
  archs = get_option('nvidia_archs')
  known = run_command(nvcc, '--list-gpu-code', check: true).stdout().split()
  foreach arch : archs.length() > 0 ? [] : usual_nvidia_archs
    archs += 'sm_' + arch in known ? [arch] : []
  endforeach
  summary('NVIDIA compute capabilities', archs)
  foreach arch : archs
    command += '-gencode=arch=compute_@0@,code=sm_@0@'.format(arch)
  endforeach
  command += '-gencode=arch=compute_@0@,code=compute_@0@'.format(archs[-1])
  commands += {'cuda': command}
  linkers += {'cuda': [nvcc]}
endif

foreach name, command : commands
  objects = []
  foreach source : ['fused', 'library', 'rocrand']
    objects += custom_target(
      input: source + '.hip',
      output: '@0@_@1@.o'.format(source, name),
      depfile: '@0@_@1@.d'.format(source, name),
      command: command + ['-std=c++17', '-O3', '-c', '-MD', '-MF', '@DEPFILE@',
                          '-I' + meson.project_source_root() / 'src/include',
                          '@INPUT@', '-o', '@OUTPUT@'],
      env: for_amd,
    )
  endforeach
  custom_target(
    input: objects,
    output: 'librocrand_np_@0@.so'.format(name),
    command: linkers[name] + ['-shared', '@INPUT@', '-o', '@OUTPUT@'],
    env: for_amd,
    install: true,
    install_dir: built_dir,
    install_tag: 'runtime',
  )
endforeach
