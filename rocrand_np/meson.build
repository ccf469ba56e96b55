py.install_sources(
  '__init__.py', '__main__.py', 'py.typed',
  '_bit_generator.pyi', '_dlpack.pyi', '_filler.pyi',
  '_device_array.py', '_devices.py', '_engine_bases.py', '_engines.py', '_foreign.py',
  '_generator.py', '_memory.py', '_runtime.py', '_state.py', '_streams.py',
  subdir: 'rocrand_np',
)

# An empty file makes _built a package, which importlib.resources finds in any kind of install.
import('fs').copyfile('py.typed', '__init__.py',
  install: true, install_dir: built_dir, install_tag: 'python-runtime')

numpy_include = run_command(py, '-c', 'import numpy; print(numpy.get_include())', check: true)
numpy = declare_dependency(compile_args: [
  '-isystem', numpy_include.stdout().strip(), '-DNPY_NO_DEPRECATED_API=NPY_2_0_API_VERSION',
])

foreach name : ['_bit_generator', '_broadcast', '_dlpack', '_filler']
  py.extension_module(name, name + '.pyx',
    cython_args: ['-3', '--module-name', 'rocrand_np.' + name],
    override_options: ['cython_language=cpp'],
    dependencies: numpy,
    include_directories: headers,
    link_with: name == '_bit_generator' ? [cpu_library] : [],
    install: true,
    subdir: 'rocrand_np',
  )
endforeach
