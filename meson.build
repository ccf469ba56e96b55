project('rocrand_np', 'c', 'cpp', 'cython',
  version: '0.1.0',
  meson_version: '>=1.3',
  default_options: ['buildtype=release', 'cpp_std=c++17', 'warning_level=2'],
)

py = import('python').find_installation(pure: false)
package_dir = py.get_install_dir() / 'rocrand_np'
# What the build makes or moves. The source tree has no such folder, so it cannot shadow this one.
built_dir = package_dir / '_built'

headers = include_directories('src/include', 'src')
install_subdir('src/include', install_dir: built_dir)

subdir('src/cpu')
subdir('src/gpu')
subdir('rocrand_np')
