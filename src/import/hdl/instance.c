#include "import/hdl/instance.h"

hdl_instance *hdl_add_instance(hdl_circuit *c, const char *name, const char *module)
{
    hdl_instance *instance = g_new0(hdl_instance, 1);
    instance->module = g_intern_string(module);
    instance->parameters = g_ptr_array_new_with_free_func(g_free);
    instance->connections = g_array_new(false, false, sizeof(hdl_connection));
    instance->scope = net_add_scope(c->net, name, module);
    instance->pos = c->net->pos;
    g_ptr_array_add(c->instances, instance);
    return instance;
}

void hdl_instance_free(hdl_instance *instance)
{
    g_ptr_array_unref(instance->parameters);
    g_array_unref(instance->connections);
    g_free(instance);
}

static const hdl_port *find_port(const GArray *ports, const char *name)
{
    const hdl_port *found = NULL;
    for (unsigned i = 0; i < ports->len; i++) {
        const hdl_port *port = &g_array_index(ports, hdl_port, i);
        if (g_str_equal(port->name, name))
            return port;
        if (g_ascii_strcasecmp(port->name, name) == 0)
            found = port;
    }
    return found;
}

bool hdl_connect_instance(hdl_circuit *c, const hdl_instance *instance, const GArray *ports,
                          GError **error)
{
    c->net->pos = instance->pos;
    for (unsigned i = 0; i < instance->connections->len; i++) {
        hdl_connection connection = g_array_index(instance->connections, hdl_connection, i);
        if (!connection.port && i >= ports->len)
            return error_at(error, instance->pos, "%s has only %u ports", instance->module,
                            ports->len);
        const hdl_port *port = connection.port ? find_port(ports, connection.port)
                                               : &g_array_index(ports, hdl_port, i);
        if (!port)
            return error_at(error, instance->pos, "%s has no port named %s", instance->module,
                            connection.port);
        if (connection.value.width == 0)
            continue;
        // The narrower side is extended with zeros.
        uint32_t shared = MIN(port->wires.width, connection.value.width);
        hdl_join(c, hdl_slice(port->wires, 0, shared), hdl_slice(connection.value, 0, shared));
        hdl_vec reader = port->direction == HDL_PORT_OUT ? connection.value : port->wires;
        uint32_t rest = reader.width - shared;
        if (port->direction != HDL_PORT_INOUT)
            hdl_drive(c, hdl_slice(reader, shared, rest), hdl_const(c, rest, 0));
    }
    return true;
}
