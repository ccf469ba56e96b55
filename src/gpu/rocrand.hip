// The GPU library's entry points for rocRAND's host API.
#include "entry.h"
#include "rocrand/abi.h"
#include "rocrand/lane_order.h"
#include "rocrand/plain_orders.h"
#include "rocrand/twister_orders.h"

using namespace rocrand_np;
using namespace rocrand_np::gpu;

int rr_gpu_rocrand_start(int device, void* handle, const roc::Place* place) {
  return on_stream(device, handle, [&](hipStream_t stream) {
    visit(roc::HostEngines{}, place->engine, [&](auto e) {
      using E = typename decltype(e)::type;
      if constexpr (E::family == Family::twister) start_twisters<E>(*place, stream);
      if constexpr (E::family == Family::linear)
        launch(start_lanes<E>, roc::kLaneCount / kLaneThreads, kLaneThreads, stream, *place);
    });
  });
}

int rr_gpu_rocrand_fill(int device, void* handle, roc::Place* place, const roc::Call* call) {
  return on_stream(device, handle, [&](hipStream_t stream) {
    roc::visit_group(*place, *call, [&](auto e, auto g) {
      using E = typename decltype(e)::type;
      using G = typename decltype(g)::type;
      if constexpr (E::family == Family::counter) launch_from_counter<E, G>(*place, *call, stream);
      if constexpr (E::family == Family::twister) launch_twisters<E, G>(*place, *call, stream);
      if constexpr (E::family == Family::linear) launch_lanes<E, G>(*place, *call, stream);
      roc::pass<E>(*place, roc::extent_of(*call, G::words).groups, G::inputs);
    });
  });
}

int rr_gpu_rocrand_points(int device, void* handle, const Points* points, const roc::Call* call) {
  return on_stream(device, handle, [&](hipStream_t stream) {
    visit(roc::PointKinds{}, call->kind, [&](auto k) {
      launch_from_points<roc::PointGroup<decltype(k)::type::kind>>(*points, *call, stream);
    });
  });
}
