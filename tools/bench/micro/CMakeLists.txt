# Each file here is one micro-benchmark: step.c becomes bench_step. None is installed.
file(GLOB sources CONFIGURE_DEPENDS *.c)
foreach(source IN LISTS sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(bench_${name} ${source})
  target_link_libraries(bench_${name} PRIVATE formshift_tools)
endforeach()
