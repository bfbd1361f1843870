formshift_library(formshift_admin)
target_compile_definitions(formshift_admin PRIVATE FORMSHIFT_VERSION="${PROJECT_VERSION}")
target_link_libraries(formshift_admin PUBLIC formshift_io formshift_needs::jansson)
