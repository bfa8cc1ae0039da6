if(TARGET bench_report)
  lab_add_tests(bench_tests SOURCES pytorch_test.cpp results_test.cpp LIBRARIES bench_report nlohmann_json::nlohmann_json
                LABELS bench)
endif()
