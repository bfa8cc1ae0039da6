#include "classroom/grading/result_store.hpp"

#include <boost/uuid/name_generator_sha1.hpp>
#include <boost/uuid/uuid_io.hpp>
#include <nlohmann/json.hpp>

#include "support/files.hpp"

namespace lab {
namespace {

constexpr int results_format = 1;

}  // namespace

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CaseOutcome, name, passed)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Result, outcome, cases, mistake, feedback)

std::optional<Result> ResultStore::find(const std::string& inputs) const {
  const fs::path file = record_for(inputs);
  if (!fs::exists(file)) return std::nullopt;
  try {
    const auto record = nlohmann::json::parse(read_file(file));
    if (record.at("format") != results_format) return std::nullopt;
    return record.at("result").get<Result>();
  } catch (const nlohmann::json::exception&) {
    return std::nullopt;
  }
}

void ResultStore::save(const std::string& inputs, const Result& result) const {
  const nlohmann::json record = {{"format", results_format}, {"result", result}};
  write_file(record_for(inputs), record.dump());
}

fs::path ResultStore::record_for(const std::string& inputs) const {
  const boost::uuids::name_generator_sha1 digest(boost::uuids::ns::oid());
  return folder_ / (to_string(digest(inputs.data(), inputs.size())) + ".json");
}

}  // namespace lab
