// The runtime's calls that make, change and launch graphs.
#include <algorithm>
#include <map>
#include <utility>

#include "api/boxes.hpp"
#include "api/handle_table.hpp"
#include "api/handles.hpp"
#include "api/kernels.hpp"
#include "api/tasks.hpp"
#include "graphs/capture.hpp"

using namespace cudasim;

namespace {

struct Graphs {
  HandleTable<cudaGraph_t, Graph> templates{"graph", "cudaGraphCreate or cudaStreamEndCapture",
                                            cudaErrorInvalidValue};
  HandleTable<cudaGraphExec_t, Graph> instances{"executable graph", "cudaGraphInstantiate",
                                                cudaErrorInvalidValue};
  std::map<cudaGraphNode_t, cudaGraph_t> owners;
};

Graph& graph_of(cudaGraph_t handle) { return immortal<Graphs>().templates.at(handle); }
Graph& graph_of(cudaGraphExec_t handle) { return immortal<Graphs>().instances.at(handle); }

cudaGraph_t add_graph(Graph graph) {
  cudaGraph_t handle = immortal<Graphs>().templates.add(std::move(graph));
  for (const Node& node : graph_of(handle).nodes) immortal<Graphs>().owners[node.handle] = handle;
  return handle;
}

Node& node_in(Graph& graph, cudaGraphNode_t node) { return graph.nodes[graph.place_of(node)]; }
Node& node_of(cudaGraphNode_t node) {
  return node_in(graph_of(immortal<Graphs>().owners[node]), node);
}

template <typename MakeTask>
cudaError_t add_node(const char* call, CUDASIM_NEW_NODE, const MakeTask& make_task) {
  return api_call(call, [&] {
    Graph& owner = graph_of(graph);
    NodeSet earlier;
    for (std::size_t i = 0; i < after_count; ++i) earlier.insert(owner.place_of(after[i]));
    cudaGraphNode_t& handle = result(node);
    const std::size_t place = owner.add(make_task(call), earlier);
    handle = owner.nodes[place].handle;
    immortal<Graphs>().owners[handle] = graph;
  });
}

Task task_of(const cudaKernelNodeParams& launch) {
  return kernel_task(kernel_at(launch.func).compiled->name, launch.func,
                     {launch.gridDim, launch.blockDim, launch.sharedMemBytes}, launch.kernelParams);
}

void set_launch(Node& node, const cudaKernelNodeParams& launch) {
  if (node.task.type != cudaGraphNodeTypeKernel) {
    throw Refusal{cudaErrorInvalidValue, "the node is not a kernel's",
                  "Give the node that cudaGraphAddKernelNode made."};
  }
  node.task = task_of(launch);
}

// With no array it only counts.
cudaError_t list_nodes(const char* call, cudaGraph_t graph, cudaGraphNode_t* nodes, size_t* count,
                       bool only_roots) {
  return api_call(call, [&] {
    std::vector<cudaGraphNode_t> found;
    for (const Node& node : graph_of(graph).nodes) {
      if (!only_roots || node.after.empty()) found.push_back(node.handle);
    }
    const std::size_t room = std::exchange(result(count), found.size());
    if (nodes == nullptr) return;
    *count = std::min(room, found.size());
    found.resize(room);
    std::copy(found.begin(), found.end(), nodes);
  });
}

cudaGraphExecUpdateResultInfo compare_shapes(const Graph& old, const Graph& fresh) {
  if (old.nodes.size() != fresh.nodes.size())
    return {cudaGraphExecUpdateErrorTopologyChanged, nullptr, nullptr};
  for (std::size_t place = 0; place < old.nodes.size(); ++place) {
    const Node& node = fresh.nodes[place];
    if (node.after != old.nodes[place].after)
      return {cudaGraphExecUpdateErrorTopologyChanged, node.handle, nullptr};
    if (node.task.type != old.nodes[place].task.type)
      return {cudaGraphExecUpdateErrorNodeTypeChanged, node.handle, nullptr};
  }
  return {};
}

}  // namespace

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode capture_mode) {
  return api_call(__func__, [&] { begin_capture(stream, capture_mode); });
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t* graph) {
  return api_call(__func__, [&] {
    result(graph) = nullptr;
    *graph = add_graph(end_capture(stream));
  });
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus* status) {
  return api_call(__func__, [&] { result(status) = capture_status(stream); });
}

cudaError_t cudaGraphCreate(cudaGraph_t* graph, unsigned /*flags*/) {
  return api_call(__func__, [&] { result(graph) = add_graph({}); });
}

cudaError_t cudaGraphClone(cudaGraph_t* clone, cudaGraph_t graph) {
  return api_call(__func__, [&] {
    Graph twin;
    for (const Node& node : graph_of(graph).nodes) twin.add(node.task, node.after);
    result(clone) = add_graph(std::move(twin));
  });
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
  const auto body = [&] {
    for (const Node& node : immortal<Graphs>().templates.take(graph).nodes)
      immortal<Graphs>().owners.erase(node.handle);
  };
  return api_call(__func__, body, Purpose::cleanup);
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t* nodes, size_t* count) {
  return list_nodes(__func__, graph, nodes, count, false);
}

cudaError_t cudaGraphGetRootNodes(cudaGraph_t graph, cudaGraphNode_t* nodes, size_t* count) {
  return list_nodes(__func__, graph, nodes, count, true);
}

cudaError_t cudaGraphNodeGetType(cudaGraphNode_t node, cudaGraphNodeType* type) {
  return api_call(__func__, [&] { result(type) = node_of(node).task.type; });
}

cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t* from,
                                     const cudaGraphNode_t* to, const cudaGraphEdgeData* /*kinds*/,
                                     size_t count) {
  return api_call(__func__, [&] {
    Graph& owner = graph_of(graph);
    for (std::size_t i = 0; i < count; ++i)
      node_in(owner, to[i]).after.insert(owner.place_of(from[i]));
  });
}

cudaError_t cudaGraphAddEmptyNode(CUDASIM_NEW_NODE) {
  return add_node(__func__, node, graph, after, after_count, [](const char* /*call*/) {
    return Task{cudaGraphNodeTypeEmpty, nullptr};
  });
}

cudaError_t cudaGraphAddKernelNode(CUDASIM_NEW_NODE, const cudaKernelNodeParams* launch) {
  return add_node(__func__, node, graph, after, after_count,
                  [&](const char* /*call*/) { return task_of(result(launch)); });
}

cudaError_t cudaGraphAddMemcpyNode(CUDASIM_NEW_NODE, const cudaMemcpy3DParms* box) {
  return add_node(__func__, node, graph, after, after_count,
                  [&](const char* call) { return box_copy_task(call, result(box)); });
}

cudaError_t cudaGraphAddMemcpyNode1D(CUDASIM_NEW_NODE, void* to, const void* from, size_t bytes,
                                     cudaMemcpyKind kind) {
  return add_node(__func__, node, graph, after, after_count, [&](const char* call) {
    return copy_task(call, operand(to, bytes), operand(from, bytes), {bytes, 1}, kind);
  });
}

cudaError_t cudaGraphAddMemsetNode(CUDASIM_NEW_NODE, const cudaMemsetParams* memset) {
  return add_node(__func__, node, graph, after, after_count, [&](const char* call) {
    const auto [to, pitch, value, element_bytes, width, rows] = result(memset);
    if (element_bytes != 1 && element_bytes != 2 && element_bytes != 4) {
      throw Refusal{cudaErrorInvalidValue, fmt::format("its elementSize is {}", element_bytes),
                    "Use 1, 2 or 4, and give the width in elements of that size."};
    }
    const std::size_t bytes = width * element_bytes;
    return fill_task(call, operand(to, rows > 1 ? pitch : bytes), {value, element_bytes},
                     {bytes, rows});
  });
}

cudaError_t cudaGraphAddHostNode(CUDASIM_NEW_NODE, const cudaHostNodeParams* callback) {
  return add_node(__func__, node, graph, after, after_count, [&](const char* call) {
    return callback_task(call, [kept = result(callback)] { kept.fn(kept.userData); });
  });
}

cudaError_t cudaGraphAddChildGraphNode(CUDASIM_NEW_NODE, cudaGraph_t child) {
  return add_node(__func__, node, graph, after, after_count,
                  [&](const char* call) { return graph_task(call, graph_of(child)); });
}

cudaError_t cudaGraphAddEventRecordNode(CUDASIM_NEW_NODE, cudaEvent_t event) {
  return add_node(__func__, node, graph, after, after_count,
                  [&](const char* call) { return event_record_task(call, event); });
}

cudaError_t cudaGraphAddEventWaitNode(CUDASIM_NEW_NODE, cudaEvent_t event) {
  return add_node(__func__, node, graph, after, after_count,
                  [&](const char* call) { return event_wait_task(call, event); });
}

cudaError_t cudaGraphKernelNodeSetParams(cudaGraphNode_t node, const cudaKernelNodeParams* launch) {
  return api_call(__func__, [&] { set_launch(node_of(node), result(launch)); });
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t* exec, cudaGraph_t graph,
                                 unsigned long long /*flags*/) {
  return api_call(__func__, [&] {
    graph_of(graph).order();
    result(exec) = immortal<Graphs>().instances.add(graph_of(graph));
  });
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t* exec, cudaGraph_t graph,
                                          unsigned long long flags) {
  return cudaGraphInstantiate(exec, graph, flags);
}

cudaError_t cudaGraphExecKernelNodeSetParams(cudaGraphExec_t exec, cudaGraphNode_t node,
                                             const cudaKernelNodeParams* launch) {
  return api_call(__func__, [&] { set_launch(node_in(graph_of(exec), node), result(launch)); });
}

cudaError_t cudaGraphExecUpdate(cudaGraphExec_t exec, cudaGraph_t graph,
                                cudaGraphExecUpdateResultInfo* outcome) {
  return api_call(__func__, [&] {
    Graph& instance = graph_of(exec);
    const Graph& fresh = graph_of(graph);
    result(outcome) = compare_shapes(instance, fresh);
    // No mistake: programs try an update, and instantiate anew if it fails.
    if (outcome->result != cudaGraphExecUpdateSuccess)
      throw Refusal{cudaErrorGraphExecUpdateFailure, {}};
    for (std::size_t place = 0; place < fresh.nodes.size(); ++place)
      instance.nodes[place].task = fresh.nodes[place].task;
  });
}

// It would only make the first launch faster.
cudaError_t cudaGraphUpload(cudaGraphExec_t exec, cudaStream_t stream) {
  return api_call(__func__, [&] {
    graph_of(exec);
    stream_of(stream);
  });
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t exec, cudaStream_t stream) {
  const char* call = __func__;
  return api_call(call, [&] { submit(stream, graph_task(call, graph_of(exec))); });
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t exec) {
  return api_call(
      __func__, [&] { immortal<Graphs>().instances.take(exec); }, Purpose::cleanup);
}
