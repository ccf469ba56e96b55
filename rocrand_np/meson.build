py.install_sources(
  '__init__.py', '__main__.py', 'dask.py', 'numba.py', 'random.py', 'rocrand.py', 'py.typed',
  '_allocation.pyi', '_bit_generator.pyi', '_broadcast.pyi', '_capture.pyi', '_distribution.pyi',
  '_dlpack.pyi', '_filler.pyi', '_job.pyi', '_memory.pyi', '_operations.pyi', '_points.pyi',
  '_preparation.pyi', '_rocrand_calls.pyi', '_tensors.pyi',
  '_choice.py', '_continuous.py', '_counts.py', '_covariance.py', '_device_array.py', '_devices.py',
  '_engine_bases.py', '_engines.py', '_foreign.py', '_generator.py', '_gpu_work.py', '_indices.py',
  '_items.py', '_kernel_argument.py', '_locks.py', '_multivariate.py', '_orders.py',
  '_rocrand_array.py', '_rocrand_base.py', '_rocrand_pseudo.py', '_rocrand_quasi.py', '_runtime.py',
  '_scipy.py', '_sobol.py', '_state.py', '_stream_command.py', '_streams.py', '_tables.py',
  subdir: 'rocrand_np',
)

install_data('joe_kuo.bin', install_dir: built_dir, install_tag: 'python-runtime')

# An empty file makes _built a package, which importlib.resources finds in any kind of install.
import('fs').copyfile('py.typed', '__init__.py',
  install: true, install_dir: built_dir, install_tag: 'python-runtime')

numpy_include = run_command(py, '-c', 'import numpy; print(numpy.get_include())', check: true)
numpy = declare_dependency(compile_args: [
  '-isystem', numpy_include.stdout().strip(), '-DNPY_NO_DEPRECATED_API=NPY_2_0_API_VERSION',
])

libraries = {'_bit_generator': [cpu_library], '_rocrand_calls': [rocrand_library]}
modules = [
  '_allocation', '_bit_generator', '_broadcast', '_capture', '_checkpoints', '_distribution',
  '_dlpack', '_filler', '_job', '_memory', '_operations', '_points', '_preparation',
  '_rocrand_calls', '_tensors',
]
foreach name : modules
  py.extension_module(name, name + '.pyx',
    cython_args: ['-3', '--module-name', 'rocrand_np.' + name],
    override_options: ['cython_language=cpp'],
    cpp_args: cpu_args,
    dependencies: numpy,
    include_directories: headers,
    link_with: libraries.get(name, []),
    install: true,
    subdir: 'rocrand_np',
  )
endforeach
