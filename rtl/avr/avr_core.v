// An AVR core with the ATmega128's instruction set, and optional instructions for elliptic curves.
// docs/avr-core.md gives the ports, encodings and timing.
`default_nettype none

module avr_core #(
    parameter FAST = 0,          // a cycle less for loads, stores, products and jumps
    parameter MULACC = 0,        // MULACC and ST_SHIFTACC
    parameter SERIAL_PRIME = 0,  // the bit-serial multiplier's prime; 0 for none
    parameter GFMUL = 0,
    parameter SHIFT = 0,
    parameter MSB = 0,
    // 0 is the whole core. 1 is trimmed of MOVW, and of the registers and I/O in the data space.
    // 2 is trimmed of MULS to FMULSU too.
    parameter TRIMMED = 0
) (
    input  wire        i_clock,
    input  wire        i_reset,         // synchronous
    // Both memories answer in the next cycle. The ROM keeps its output while it is not read.
    output wire        o_rom_read,
    output wire [15:0] o_rom_address,   // in words
    input  wire [15:0] i_rom_data,
    output wire        o_ram_read,
    output wire        o_ram_write,
    output wire [15:0] o_ram_address,   // from 0x60
    input  wire [ 7:0] i_ram_data,
    // I/O registers answer in the same cycle.
    output wire        o_io_read,
    output wire        o_io_write,
    output wire [ 5:0] o_io_address,
    input  wire [ 7:0] i_io_data,
    output wire [ 7:0] o_data,          // for a write to either
    input  wire        i_interrupt,
    input  wire [ 5:0] i_vector,        // read in the cycle of o_acknowledge
    output wire        o_acknowledge,
    // For a debugger or a test bench. The others hold while o_trace_between is set.
    output wire        o_trace_between,
    output wire [15:0] o_trace_pc,
    output wire [15:0] o_trace_stack,
    output wire [ 7:0] o_trace_status,
    output wire        o_trace_mode
);
    localparam [0:0] HAS_MULACC = MULACC != 0, HAS_SERIAL = SERIAL_PRIME != 0;
    localparam [0:0] HAS_GFMUL = GFMUL != 0, HAS_SHIFT = SHIFT != 0, HAS_MSB = MSB != 0;
    localparam [0:0] EXTENDED = HAS_MULACC || HAS_SERIAL || HAS_GFMUL || HAS_SHIFT || HAS_MSB;
    localparam [0:0] ALL_FEATURES = TRIMMED < 1, ALL_PRODUCTS = TRIMMED < 2;
    localparam SERIAL_BYTES = ($clog2(SERIAL_PRIME) + 7) / 8;
    localparam DIRECT = !HAS_SERIAL ? 3 : SERIAL_BYTES < 29 ? SERIAL_BYTES : 29;
    // The first two take the place of PINF and PINE, where an ATmega128 ignores writes.
    localparam [5:0] MODE = 6'h00, EXTENSION = 6'h01;
    localparam [5:0] RAMPZ = 6'h3b, SPL = 6'h3d, SPH = 6'h3e, SREG = 6'h3f;
    localparam [15:0] RETI = 16'h9518, LSL_R29 = 16'h0fdd;

    if (HAS_MULACC && (HAS_SERIAL || HAS_GFMUL)) begin : these_extensions_share_opcodes
        avr_core_invalid_parameters refuse ();
    end

    reg [15:0] stack_pointer;
    reg [7:0] status;
    reg bank, mode_bit;
    wire mode = EXTENDED && mode_bit;

    wire [15:0] op, pair, address, sum;
    wire [7:0] rd, pushed;
    wire [3:0] pair_index;
    wire [1:0] step;
    wire [8*DIRECT-1:0] direct;
    wire first = step == 2'd0;
    wire push, pop, equal, tested_bit, direct_stale;
    wire load, store, load_rom, moves_pointer, moves_stack, moves_bank;

    avr_sequencer #(.FAST(FAST != 0)) sequencer (
        .i_clock(i_clock),
        .i_reset(i_reset),
        .i_stall((HAS_MULACC || HAS_SERIAL || HAS_SHIFT) && mode && direct_stale),
        .o_rom_read(o_rom_read),
        .o_rom_address(o_rom_address),
        .i_rom_data(i_rom_data),
        .i_interrupt(i_interrupt && !mode),
        .i_vector(i_vector),
        .o_acknowledge(o_acknowledge),
        .i_status(status),
        .i_z({bank, pair}),
        .i_ram_data(i_ram_data),
        .i_equal(equal),
        .i_tested_bit(tested_bit),
        .o_instruction(op),
        .o_step(step),
        .o_push(push),
        .o_pushed(pushed),
        .o_pop(pop),
        .o_between(o_trace_between),
        .o_pc(o_trace_pc)
    );

    avr_addresses #(.TRIMMED(TRIMMED)) addresses (
        .i_instruction(op),
        .i_first(first),
        .i_push(push),
        .i_pop(pop),
        .i_next_word(i_rom_data),
        .o_pair_index(pair_index),
        .i_pair(pair),
        .i_stack_pointer(stack_pointer),
        .o_load(load),
        .o_store(store),
        .o_load_rom(load_rom),
        .o_address(address),
        .o_sum(sum),
        .o_moves_pointer(moves_pointer),
        .o_moves_stack(moves_stack),
        .o_moves_bank(moves_bank)
    );

    // Operands.
    wire movw = ALL_FEATURES ? op[15:8] == 8'b0000_0001 : 1'b0;
    wire adiw = op[15:9] == 7'b1001_011;  // and SBIW
    wire mul = op[15:10] == 6'b1001_11;
    wire signed_mul = ALL_PRODUCTS ? op[15:9] == 7'b0000_001 : 1'b0;  // MULS to FMULSU
    wire in_out = op[15:12] == 4'b1011;
    wire io_bit = op[15:10] == 6'b1001_10;  // CBI, SBIC, SBI, SBIS
    wire upper_half = op[15:14] == 2'b01 || op[15:12] == 4'b0011 || op[15:12] == 4'b1110;
    wire [4:0] d = {op[8] || upper_half || signed_mul, op[7] && !(signed_mul && op[8]), op[6:4]};
    wire [7:0] rr = op[0] ? pair[15:8] : pair[7:0];

    // The data space: registers, then I/O registers, then the RAM.
    wire low_page = ALL_FEATURES ? address[15:7] == 9'd0 : 1'b0;
    wire at_register = low_page && address[6:5] == 2'b00;
    wire at_io = low_page && address[6] != address[5];
    wire at_ram = !at_register && !at_io;
    assign o_ram_address = address;
    assign o_ram_read = (load || pop) && at_ram;
    assign o_ram_write = (store || push) && at_ram;
    assign o_io_address = in_out ? {op[10:9], op[3:0]} :
        (ALL_FEATURES ? io_bit : 1'b1) ? {1'b0, op[7:3]} : {address[6], address[4:0]};
    wire reads_io = in_out && !op[11] || load && at_io;
    assign o_io_read = reads_io || io_bit && first;
    assign o_io_write = in_out && op[11] || store && at_io || io_bit && !op[8];
    wire [7:0] io_data = o_io_address == SREG ? status :
        o_io_address == SPH ? stack_pointer[15:8] :
        o_io_address == SPL ? stack_pointer[7:0] :
        o_io_address == RAMPZ ? {7'd0, bank} : i_io_data;
    wire [7:0] bit_source = io_bit ? i_io_data : rd;
    wire [7:0] bit_mask = {7'd0, io_bit} << op[2:0];
    assign tested_bit = bit_source[op[2:0]];

    // Extensions. A store of r0 is ST_SHIFTACC or ST_WORK.
    wire stores_r0 = mode && store && d == 5'd0;
    wire accumulates = HAS_MULACC && mode && mul;
    wire shifts_accumulator = HAS_MULACC && stores_r0 && at_ram;
    wire carry_less = HAS_GFMUL && mode && mul;
    wire sets_mode = o_io_write && o_io_address == MODE;
    wire [7:0] work_byte;
    if (HAS_SERIAL) begin : serial
        avr_serial_multiplier #(
            .PRIME(SERIAL_PRIME[8*SERIAL_BYTES-1:0]),
            .BITS(8 * SERIAL_BYTES),
            .SHARED_BITS(8 * DIRECT)
        ) multiplier (
            .i_clock(i_clock),
            .i_clear(sets_mode),
            .i_registers(direct),
            .i_extend(mode && o_io_write && o_io_address == EXTENSION),
            .i_data(o_data),
            .i_step(mode && op == LSL_R29),
            .i_bit(rd[7]),
            .i_shift(stores_r0 && at_ram),
            .o_byte(work_byte)
        );
    end else begin : no_serial
        assign work_byte = 8'd0;
    end
    assign o_data = push ? pushed :
        HAS_SERIAL && stores_r0 && at_ram ? work_byte :
        bit_source & ~bit_mask | {8{op[9]}} & bit_mask;

    wire bit_unit_active;
    wire [7:0] bit_unit_result;
    avr_bit_unit #(.SHIFT(HAS_SHIFT), .MSB(HAS_MSB)) bit_unit (
        .i_mode(mode),
        .i_opcode(op[15:10]),
        .i_rr(rr),
        .i_distance(direct[2:0]),
        .o_active(bit_unit_active),
        .o_result(bit_unit_result)
    );

    wire alu_writes;
    wire [7:0] alu_result, alu_status;
    avr_alu alu (
        .i_instruction(op),
        .i_rd(rd),
        .i_rr(rr),
        .i_status(status),
        .i_tested_bit(tested_bit),
        .o_write(alu_writes),
        .o_result(alu_result),
        .o_status(alu_status),
        .o_equal(equal)
    );

    wire multiplies = mul || signed_mul;
    wire fractional = signed_mul && op[8] && (op[7] || op[3]);
    wire [16:0] product;
    avr_multiplier multiplier (
        .i_enable(multiplies),
        .i_a(rd),
        .i_a_signed(signed_mul && !(op[8] && !op[7] && op[3])),
        .i_b(rr),
        .i_b_signed(signed_mul && (!op[8] || op[7] && !op[3])),
        .i_carry_less(carry_less),
        .i_addend(accumulates ? direct[15:0] : 16'd0),
        .o_product(product)
    );

    // Results. A store to a register's address is a load of that register.
    wire stores_register = store && at_register;
    wire [15:0] pair_result = movw || adiw ? sum : shifts_accumulator ? direct[23:8] :
        fractional ? product[15:0] << 1 : product[15:0];
    wire [7:0] byte_result = bit_unit_active ? bit_unit_result :
        alu_result | {8{reads_io}} & io_data | {8{(load || store) && at_register}} & rd |
        {8{load_rom}} & (pair[0] ? i_rom_data[15:8] : i_rom_data[7:0]);
    wire [4:0] target = multiplies || shifts_accumulator || load_rom && op[10] ? 5'd0 :
        movw ? {op[7:4], 1'b0} : adiw ? {pair_index, 1'b0} : stores_register ? address[4:0] : d;

    avr_registers #(.DIRECT(DIRECT)) registers (
        .i_clock(i_clock),
        .i_reset(i_reset),
        .i_byte_index((ALL_FEATURES ? load : 1'b0) ? address[4:0] : d),
        .o_byte(rd),
        .i_pair_index(pair_index),
        .o_pair(pair),
        .o_direct(direct),
        .o_direct_stale(direct_stale),
        .i_target(target),
        .i_write_byte(alu_writes || in_out && !op[11]),
        .i_byte(byte_result),
        .i_write_pair(movw || adiw || multiplies || shifts_accumulator),
        .i_pair(pair_result),
        .i_write_r2(accumulates || shifts_accumulator),
        .i_r2(accumulates ? direct[23:16] + {7'd0, product[16]} : 8'd0),
        .i_write_pointer(moves_pointer),
        .i_pointer(sum),
        .i_load(load || load_rom || stores_register),
        .i_load_from_ram(load && at_ram),
        .i_ram_data(i_ram_data)
    );

    wire pair_zero = pair_result == 16'd0;
    wire rose = sum[15] && !pair[15], fell = pair[15] && !sum[15];
    wire pair_overflow = op[8] ? fell : rose, pair_carry = op[8] ? rose : fell;
    always @(posedge i_clock) begin
        if (!bit_unit_active) status <= alu_status;
        if (adiw)
            status[4:0] <= {sum[15] ^ pair_overflow, pair_overflow, sum[15], pair_zero, pair_carry};
        if (multiplies && !accumulates && !carry_less) status[1:0] <= {pair_zero, product[15]};
        if (op == RETI || o_acknowledge) status[7] <= !o_acknowledge;
        if (moves_stack) stack_pointer <= sum;
        if (moves_bank) bank <= !bank;
        if (sets_mode) mode_bit <= o_data[0];
        if (o_io_write && o_io_address == SREG) status <= o_data;
        if (o_io_write && o_io_address == SPH) stack_pointer[15:8] <= o_data;
        if (o_io_write && o_io_address == SPL) stack_pointer[7:0] <= o_data;
        if (o_io_write && o_io_address == RAMPZ) bank <= o_data[0];
        if (i_reset) {stack_pointer, status, bank, mode_bit} <= 26'd0;
    end

    assign o_trace_stack = stack_pointer;
    assign o_trace_status = status;
    assign o_trace_mode = mode;
endmodule

`default_nettype wire
