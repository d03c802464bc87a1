// Compiled after the design's source, and apart from the C library, whose names it may use.
#define PORCH_INPUT(field, position, mask)                                                         \
    porch_in.field = porch_words[position / 64] >> position % 64 & mask
#define PORCH_OUTPUT(field, position, mask)                                                        \
    porch_words[position / 64] |= ((__UINT64_TYPE__)porch_out.field & mask) << position % 64

static @NAME@ porch_state;
static @NAME@_in porch_in;

void porch_power_on(void)
{
#if @HAS_POWER_ON@
    __builtin_memcpy(&porch_state, &@NAME@_power_on, sizeof porch_state);
#endif
}

void porch_set_inputs(const __UINT64_TYPE__ *porch_words)
{
@INPUTS@}

void porch_run_clock(__UINT64_TYPE__ *porch_words)
{
    @NAME@_out porch_out = @NAME@_tick(&porch_state, porch_in);
@OUTPUTS@}
