#include "vhdl/design.h"

#include "export/agree.h"
#include "lab/compare/sources.h"

void assert_ghdl_agrees(const bench *b, uint32_t seed)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(reference_hdl) hdl = sources_hdl(b->project, b->design, EXPORT_VHDL, &error);
    assert_no_error(error);
    assert_hdl_agrees(b->design, hdl, seed);
}
