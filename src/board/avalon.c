#include "board/avalon.h"

enum { READ_CLOCKS = 2 };

void avalon_begin(avalon_master *m, avalon_request request, uint32_t address, uint32_t write_data)
{
    m->request = request;
    m->address = address;
    m->write_data = write_data;
    m->clocks = 0;
}

bool avalon_tick(avalon_master *m, bool wait_request, uint32_t read_data)
{
    m->clocks++;
    if (m->slave_can_wait ? wait_request : m->request == AVALON_READ && m->clocks < READ_CLOCKS)
        return false;
    if (m->request == AVALON_READ)
        m->read_data = read_data;
    m->request = AVALON_IDLE;
    return true;
}
